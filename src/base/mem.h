/*
 * Allocation that cannot fail: running out of memory aborts, so callers have no such branch.
 * Everything returned here is released with free().
 *
 * It uses the C library's malloc, so that valgrind and the sanitizers see the programs that ship.
 * mimalloc gained too little to be worth one more dependency.
 */
#ifndef BASE_MEM_H
#define BASE_MEM_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Returns `size` zeroed bytes. */
void *mem_alloc(size_t size) NEVER_NULL;

/* Resizes `block`, which may be NULL, to hold `count` items. */
void *mem_resize(void *block, size_t count, size_t item_size) NEVER_NULL;

/*
 * Makes room for one more item in an array that holds `count` and has only ever grown through
 * this function. The new item is zeroed. Capacity doubles, and follows from `count`:
 *
 *     list = mem_grow(list, count, sizeof *list);
 *     list[count++] = item;
 */
void *mem_grow(void *array, size_t count, size_t item_size) NEVER_NULL;

/* Copies a string. NULL gives NULL. */
char *mem_strdup(const char *text);

/* Copies `size` bytes, NULs included, and adds a NUL. */
char *mem_copy(const void *bytes, size_t size) NEVER_NULL;

/* Gives the system the pages that malloc has kept for later. It walks the heap, so do it seldom. */
void mem_trim(void);

/* Aborts if `pointer`, fresh from a library's allocator, is NULL. */
void *mem_check(void *pointer) NEVER_NULL;

#endif
