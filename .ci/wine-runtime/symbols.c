/* The data that Microsoft's static C runtime would define. */
#include <windows.h>

int _fltused = 1;
void *type_info_table __asm__("\"??_7type_info@@6B@\"") = &type_info_table;

/* The linker sorts sections by name, so these enclose the thread-locals and their callbacks. */
__attribute__((section(".tls"))) char locals_begin = 0;
__attribute__((section(".tls$ZZZ"))) char locals_end = 0;
__attribute__((section(".CRT$XLA"))) const PIMAGE_TLS_CALLBACK callbacks_begin = NULL;
__attribute__((section(".CRT$XLZ"))) const PIMAGE_TLS_CALLBACK callbacks_end = NULL;

ULONG _tls_index = 0;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&locals_begin,
    .EndAddressOfRawData = (ULONG_PTR)&locals_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&callbacks_begin + 1),
};
