# `just` runs each recipe with cargo instead of a shell. It passes cargo the recipe's line, the
# recipe's name and the arguments. So `just test a` runs `cargo judge test a`.
# This works without a Unix shell, and quoted arguments arrive unchanged. Signals also reach
# `judge`, because no shell process sits between `just` and `judge`.
#
# Ubuntu 24.04 has just 1.21, so do not use newer features of `just` in this file.
set shell := ["cargo"]
set windows-shell := ["cargo"]
set positional-arguments

# When a message suggests a command, this makes it say `just test` instead of `judge test`.
export JUDGE_COMMAND := "just"

# The first build of `judge` takes a minute, so cargo shows its steps. Later cargo is quiet.
target := join(justfile_directory(), env_var_or_default("CARGO_TARGET_DIR", "target"))
is_built := path_exists(join(target, "debug", "judge.d"))
judge := if is_built == "true" { "judge" } else { "judge-aloud" }

for_maintainers := "Add --help to a recipe to see all its options. To develop this tool: just check, just bench"

[private, unix]
default:
    #!/bin/sh
    {{ quote(just_executable()) }} --list --unsorted
    printf '\n%s\n' '{{ for_maintainers }}'

[private, windows]
default:
    #!cmd.exe /c
    @"{{ just_executable() }}" --list --unsorted
    @echo.
    @echo {{ for_maintainers }}

# Run solutions on their cases: [PROBLEM…] [-v] [--json]
[no-cd, no-exit-message]
test *args:
    @{{ judge }}

# Test as the site will, then print the source to paste: [PROBLEM] [--copy] [--force]
[no-cd, no-exit-message]
submit *args:
    @{{ judge }}

# Add a case and test it: [PROBLEM] [NAME] [--input FILE] [--answer FILE], or --from DIR
[no-cd, no-exit-message]
add *args:
    @{{ judge }}

# Import problems from the browser (Competitive Companion): --listen or FILE [--into DIR]
[no-cd, no-exit-message]
import *args:
    @{{ judge }}

# Create an empty problem: [ROUND/]NAME [--site SITE] [--url URL]
[no-cd, no-exit-message]
new *args:
    @{{ judge }}

# Test again whenever you save a file: [PROBLEM…]
[no-cd, no-exit-message]
watch *args:
    @{{ judge }}

# Run a solution without checking its output: [PROBLEM[.CASE]] [--input FILE] [--no-limits]
[no-cd, no-exit-message]
run *args:
    @{{ judge }}

# Save outputs as snapshots, which later outputs must match: [PROBLEM…] [--update]
[no-cd, no-exit-message]
accept *args:
    @{{ judge }}

# Copy the library code that a solution uses into it: [PROBLEM [MODULE…]] [--all] [--force]
[no-cd, no-exit-message]
use *args:
    @{{ judge }}

# Create a helper program to fill in: PROBLEM check|interact|validate|brute|generate
[no-cd, no-exit-message]
helper *args:
    @{{ judge }}

# Try random inputs until one fails: [PROBLEM] [--init] [--brute PROBLEM|FILE] [--max]
[no-cd, no-exit-message]
stress *args:
    @{{ judge }}

# List the problems, and show which ones pass: [PROBLEM…] [--json]
[no-cd, no-exit-message]
list *args:
    @{{ judge }}

# Rename or move a problem or a round, with its cases: FROM TO
[no-cd, no-exit-message]
move *args:
    @{{ judge }}

# Delete one case, or a problem with all its cases: PROBLEM[.CASE] [--yes]
[no-cd, no-exit-message]
remove *args:
    @{{ judge }}

# Compare the speed of the solutions and of this tool with similar programs: [SECTION…]
[private]
bench *args:
    @peers

# Format, lint and test this project. This recipe needs bash
[private]
check:
    #!/usr/bin/env bash
    exec bash .ci/check
