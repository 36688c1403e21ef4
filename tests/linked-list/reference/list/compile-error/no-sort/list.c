/* Lacks list_sort. */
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

void list_free(struct node *head) {
    while (head) {
        struct node *next = head->next;
        free(head);
        head = next;
    }
}
