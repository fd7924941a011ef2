# Cargo stands in for the shell, and is handed each recipe's line, name and arguments: so
# `just test a` runs `cargo judge test a`. That needs no Unix shell, keeps quotes as they were
# typed, and leaves no process between `just` and `judge` to swallow a signal.
# Ubuntu 24.04 ships just 1.21, so use nothing newer here.
set shell := ["cargo"]
set windows-shell := ["cargo"]
set positional-arguments

# Makes the harness's hints read `just …`.
export JUDGE_COMMAND := "just"

for_maintainers := "For work on the harness itself: just bench [SECTION...], just check"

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

# Judge the current source on the cases: [FILTER…] [-v] [--json]
[no-cd, no-exit-message]
test *args:
    @judge

# Rehearse the judge and print the source to paste: [PROBLEM] [--copy] [--force]
[no-cd, no-exit-message]
submit *args:
    @judge

# Store and judge a case: [PROBLEM] [NAME] [--input FILE] [--answer FILE], or --from DIR
[no-cd, no-exit-message]
add *args:
    @judge

# Create problems from Competitive Companion: --listen, FILE or - [--into DIR]
[no-cd, no-exit-message]
import *args:
    @judge

# Create a problem's crate: [ROUND/]NAME [--site S] [--url U]
[no-cd, no-exit-message]
new *args:
    @judge

# Judge again whenever a problem's files change: [FILTER…]
[no-cd, no-exit-message]
watch *args:
    @judge

# Run a solution, and compare nothing: [PROBLEM[.CASE]] [--input FILE] [--no-limits]
[no-cd, no-exit-message]
run *args:
    @judge

# Record outputs as snapshots: [FILTER…] [--update]
[no-cd, no-exit-message]
accept *args:
    @judge

# Copy what a solution needs of your library into it: [PROBLEM [MODULE…]] [--all] [--force]
[no-cd, no-exit-message]
use *args:
    @judge

# Write a starting helper program: PROBLEM check|interact|validate|brute|generate
[no-cd, no-exit-message]
helper *args:
    @judge

# Find, shrink and save a failing input: [PROBLEM] [--init] [--brute PROBLEM|FILE] [--max]
[no-cd, no-exit-message]
stress *args:
    @judge

# List the problems by round, each with its state: [FILTER…] [--json]
[no-cd, no-exit-message]
list *args:
    @judge

# Rename a problem, or move it or a round, with the cases: FROM TO
[no-cd, no-exit-message]
move *args:
    @judge

# Delete a case, or a problem with its cases: PROBLEM[.CASE] [--yes]
[no-cd, no-exit-message]
remove *args:
    @judge

# Measure the solutions and the harness against their peers: [SECTION…]
[private]
bench *args:
    @peers

# Format, lint and test what this project ships; needs bash
[private]
check:
    #!/usr/bin/env bash
    exec bash .ci/check
