#include <stdio.h>

int main(void) {
    long long n = 0, amount = 0, highest = 0, total = 0;
    if (scanf("%lld", &n) != 1) return 1;
    for (long long person = 1; person <= n; person++) {
        if (scanf("%lld", &amount) != 1) return 1;
        if (amount > highest) highest = amount;
        total += highest;
        printf("%lld%c", highest - amount, person < n ? ' ' : '\n');
    }
    printf("%lld\n", total);
    return 0;
}
