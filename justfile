# Cargo stands in for the shell, and is handed each recipe's line, name and arguments: so
# `just test a` runs `cargo judge test a`. That needs no Unix shell, keeps quotes as they were
# typed, and leaves no process between `just` and `judge` to swallow a signal.
set shell := ["cargo"]
set windows-shell := ["cargo"]
set positional-arguments
set quiet

# Makes the harness's hints read `just …`.
export JUDGE_COMMAND := "just"

[private, unix]
default:
    #!/bin/sh
    exec {{ quote(just_executable()) }} --list --unsorted

[private, windows]
default:
    #!cmd.exe /c
    @"{{ just_executable() }}" --list --unsorted

# Create problems from Competitive Companion: --listen, FILE or - [--into DIR]
[no-cd, no-exit-message]
import *args:
    judge

# Create a problem's crate: NAME [--site S] [--url U] [--into DIR]
[no-cd, no-exit-message]
new *args:
    judge

# Judge the current source on the cases: [FILTER…] [-v] [--json]
[no-cd, no-exit-message]
test *args:
    judge

# Judge again whenever a problem's files change: [FILTER…]
[no-cd, no-exit-message]
watch *args:
    judge

# Run a solution, and compare nothing: [PROBLEM[.CASE]] [--input FILE]
[no-cd, no-exit-message]
run *args:
    judge

# Store and judge a case: [PROBLEM] [NAME] [--input FILE] [--answer FILE], or --from DIR
[no-cd, no-exit-message]
add *args:
    judge

# Record outputs as snapshots: [FILTER…] [--update]
[no-cd, no-exit-message]
accept *args:
    judge

# Copy modules of your library into a solution: PROBLEM MODULE… [--force]
[no-cd, no-exit-message]
use *args:
    judge

# Write a starting helper program: PROBLEM check|interact|validate|brute|generate
[no-cd, no-exit-message]
helper *args:
    judge

# Find, shrink and save a failing input: [PROBLEM] [--seed N] [--max] [--init]
[no-cd, no-exit-message]
stress *args:
    judge

# Rehearse the judge and print the source; uploads nothing: [PROBLEM] [--copy] [--force]
[no-cd, no-exit-message]
submit *args:
    judge

# Delete a case, or a problem with its cases: PROBLEM[.CASE] [--yes]
[no-cd, no-exit-message]
remove *args:
    judge

# Measure the solutions and the harness against their peers: [SECTION…]
bench *args:
    peers

# Format, lint and test what this project ships; needs bash
check:
    #!/usr/bin/env bash
    exec bash .ci/check
