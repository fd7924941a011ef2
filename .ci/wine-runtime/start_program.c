/* Rust reads its arguments from the system, so main needs none. */
extern int main(int count, char **arguments);
extern void exit(int status);

void mainCRTStartup(void) {
    int status = main(0, (char **)0);
    exit(status);
}
