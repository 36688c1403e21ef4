#include <stdio.h>
#include "list.h"

int main(void) {
    struct node *head = NULL;
    int value;
    while (scanf("%d", &value) == 1)
        head = list_push(head, value);
    head = list_sort(head);
    for (struct node *at = head; at; at = at->next)
        printf(at == head ? "%d" : " %d", at->value);
    putchar('\n');
    list_free(head);
    return 0;
}
