#include "numbers.h"

int main(void) {
    use_large_buffers();
    long long before = 0, left;
    read_number(&before);
    while (read_number(&left)) {
        write_number(before - left, '\n');
        before = left;
    }
    return 0;
}
