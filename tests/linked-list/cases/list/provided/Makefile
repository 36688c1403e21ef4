CFLAGS = -std=c17 -Wall -Wextra

list: driver.c list.c list.h
	$(CC) $(CFLAGS) driver.c list.c -o list
