set positional-arguments

# Makes the harness's hints read `just …`.
export JUDGE_COMMAND := "just"

[private]
@default:
    {{ quote(just_executable()) }} --list --unsorted

# Judge the current source on the cases: [FILTER…] [--json] [-j N]
[no-cd, no-exit-message]
@test *args:
    exec cargo judge test "$@"

# Judge again whenever a problem's files change: [FILTER…]
[no-cd, no-exit-message]
@watch *args:
    exec cargo judge test --watch "$@"

# Record outputs as snapshots: [FILTER…] [--update]
[no-cd, no-exit-message]
@accept *args:
    exec cargo judge accept "$@"

# Create a problem's crate: NAME [--site S] [--url U]
[no-cd, no-exit-message]
@new *args:
    exec cargo judge new "$@"

# Create problems from Competitive Companion: --listen, FILE or -
[no-cd, no-exit-message]
@import *args:
    exec cargo judge import "$@"

# Store and judge a case: PROBLEM [NAME] [--input FILE] [--answer FILE], or --from DIR
[no-cd, no-exit-message]
@add *args:
    exec cargo judge add "$@"

# Find, shrink and save a failing input: PROBLEM [--seed N] [--max] [--init]
[no-cd, no-exit-message]
@stress *args:
    exec cargo judge stress "$@"

# Rehearse the judge and print the source; uploads nothing: PROBLEM [--copy]
[no-cd, no-exit-message]
@submit *args:
    exec cargo judge submit "$@"

# Measure the solutions and the harness against their peers: [SECTION…]
@bench *args:
    cargo bench --quiet --profile dev --package judge-harness --bench peers -- "$@"

# Run all that CI runs: formatting, lints, the cases and the harness's own tests
@check:
    bash .ci/check
