/* The entry point of a procedural macro's DLL. */
int _DllMainCRTStartup(void *module, unsigned long reason, void *reserved) {
    return 1;
}
