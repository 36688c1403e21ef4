#include <stdio.h>
#include "list.h"

int main(void) {
    struct node *head = NULL;
    int value;
    while (scanf("%d", &value) == 1)
        head = list_push(head, value);
    printf("length %d:", list_length(head));
    for (struct node *at = head; at; at = at->next)
        printf(" %d", at->value);
    putchar('\n');
    list_free(head);
    return 0;
}
