#include "numbers.h"

int main(void) {
    use_large_buffers();
    long long n = 0, amount = 0, highest = 0, total = 0;
    read_number(&n);
    for (long long person = 1; person <= n; person++) {
        read_number(&amount);
        if (amount > highest) highest = amount;
        total += highest;
        write_number(highest - amount, person < n ? ' ' : '\n');
    }
    write_number(total, '\n');
    return 0;
}
