/* Number I/O for the C baselines. */
#include <stdio.h>

/* As large as the solutions' buffers. */
static inline void use_large_buffers(void) {
    static char input[1 << 16], output[1 << 16];
    setvbuf(stdin, input, _IOFBF, sizeof input);
    setvbuf(stdout, output, _IOFBF, sizeof output);
}

static inline int read_number(long long *value) {
    int c = getchar_unlocked();
    while (c != EOF && (c < '0' || c > '9')) c = getchar_unlocked();
    if (c == EOF) return 0;
    long long sum = 0;
    for (; c >= '0' && c <= '9'; c = getchar_unlocked()) sum = sum * 10 + (c - '0');
    *value = sum;
    return 1;
}

static inline void write_number(unsigned long long value, char separator) {
    char digits[20];
    int count = 0;
    do digits[count++] = '0' + value % 10; while (value /= 10);
    while (count) putchar_unlocked(digits[--count]);
    putchar_unlocked(separator);
}
