/* Leaves the sorting to the library. */
#include <stdlib.h>
#include "list.h"

struct node *list_push(struct node *head, int value) {
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    node->value = value;
    node->next = head;
    return node;
}

int list_length(const struct node *head) {
    return head ? 1 + list_length(head->next) : 0;
}

static int compare(const void *a, const void *b) {
    int x = *(const int *)a, y = *(const int *)b;
    return (x > y) - (x < y);
}

struct node *list_sort(struct node *head) {
    int values[list_length(head) + 1], count = 0;
    for (struct node *at = head; at; at = at->next)
        values[count++] = at->value;
    qsort(values, count, sizeof *values, compare);
    count = 0;
    for (struct node *at = head; at; at = at->next)
        at->value = values[count++];
    return head;
}

void list_free(struct node *head) {
    while (head) {
        struct node *next = head->next;
        free(head);
        head = next;
    }
}
