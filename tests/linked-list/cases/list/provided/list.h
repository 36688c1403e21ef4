#ifndef LIST_H
#define LIST_H

/* The empty list is NULL. */
struct node {
    int value;
    struct node *next;
};

/* Puts a new node in front, and returns it. */
struct node *list_push(struct node *head, int value);

int list_length(const struct node *head);

/* Puts the values in rising order, and returns the first node. */
struct node *list_sort(struct node *head);

/* Frees every node. */
void list_free(struct node *head);

#endif
