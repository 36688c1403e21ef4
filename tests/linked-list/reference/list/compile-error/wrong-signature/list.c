/* list_push is not as list.h declares it. */
#include <stdlib.h>
#include "list.h"

void list_push(struct node **head, int value) {
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    node->value = value;
    node->next = *head;
    *head = node;
}

int list_length(const struct node *head) {
    return head ? 1 + list_length(head->next) : 0;
}

struct node *list_sort(struct node *head) {
    struct node *sorted = NULL;
    while (head) {
        struct node *node = head, **place = &sorted;
        head = head->next;
        while (*place && (*place)->value < node->value)
            place = &(*place)->next;
        node->next = *place;
        *place = node;
    }
    return sorted;
}

void list_free(struct node *head) {
    while (head) {
        struct node *next = head->next;
        free(head);
        head = next;
    }
}
