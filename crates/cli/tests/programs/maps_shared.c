/* Fills 300 MiB of shared memory, which is not part of a process's own heap, and then waits. */
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void) {
    const size_t bytes = (size_t)300 << 20;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return 1;
    memset(memory, 1, bytes);
    sleep(600);
    return 0;
}
