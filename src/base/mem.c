#include "src/base/mem.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

void *mem_check(void *pointer)
{
    if (!pointer) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return pointer;
}

void *mem_alloc(size_t size)
{
    return mem_check(calloc(1, size ? size : 1));
}

void *mem_resize(void *block, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size))
        return mem_check(NULL);
    return mem_check(realloc(block, size ? size : 1));
}

void *mem_grow(void *array, size_t count, size_t item_size)
{
    /* The capacity is the next power of two, so the array is full exactly at one. */
    if ((count & (count - 1)) == 0)
        array = mem_resize(array, count ? count * 2 : 1, item_size);
    memset((char *)array + count * item_size, 0, item_size);
    return array;
}

char *mem_strdup(const char *text)
{
    return text ? mem_copy(text, strlen(text)) : NULL;
}

char *mem_copy(const void *bytes, size_t size)
{
    char *copy = mem_resize(NULL, size + 1, 1);
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

void mem_trim(void)
{
    malloc_trim(0);
}
