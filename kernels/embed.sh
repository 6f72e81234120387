#!/bin/sh
# Prints the C table that carries the given kernel files inside the program.
set -eu

echo '#include "workload/embedded.h"'
echo 'const struct embedded_file embedded_files[] = {'
for file in "$@"; do
    echo "{\"${file#kernels/}\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0}};'
