# shellcheck shell=bash
# Sourced by tools/record.sh.

nvcc='nvcc -std=c++17 -arch=native -I.'
record resource_usage "$nvcc --resource-usage -c lessons/16_fast_matmul/register_tiles.cu -o /dev/null 2>&1 | c++filt | grep -oE 'for void [^(]*|[0-9]+ bytes stack.*|Used [0-9]+ registers'"
record sass "$nvcc -cubin lessons/16_fast_matmul/vector_loads.cu -o build/rung.cubin && cuobjdump -sass build/rung.cubin | grep -oE 'FFMA|(LDG|LDS|STS)[.A-Z0-9]*' | sort | uniq -c"

# One profile, of the first launch of each of the first ten rungs.
ncu --set full --clock-control none --kernel-name-base demangled --kernel-id :::1 -c 10 --kill yes -f -o build/rungs \
  build/gpu/bin/16_fast_matmul >/dev/null

# read_rung NAME RUNG FLAGS records part of it. Rungs are counted from 0.
read_rung() { record "$1" "ncu --import build/rungs.ncu-rep -s $2 -c 1 $3 | sed -n '/Section:/,\$p'"; }
read_rung ncu_first 0 ''
read_rung ncu_first_SpeedOfLight 0 '--section SpeedOfLight'
read_rung ncu_first_WarpStateStats 0 '--section WarpStateStats'
read_rung ncu_last 9 ''
read_rung ncu_last_SchedulerStats 9 '--section SchedulerStats'
record ncu_later_rungs "ncu --import build/rungs.ncu-rep -s 4 -c 5 --print-details all --section WarpStateStats --section InstructionStats | grep -E 'matmul_|Stall .* Scoreboard  |^ {4}Executed Instructions +inst' | sed -E 's/\(Matrix.*//; s/void //; s/ inst / /'"
