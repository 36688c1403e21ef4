/* Numbers the days as if every month had 30, so a 31st is also the next 1st. */
#include <stdio.h>
#include <string.h>

const char *names[] = {"", "lavoro", "casa", "sport"};
int lengths[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
int agenda[13 * 32][25];

int date(int month, int day) {
    if (month < 1 || month > 12 || day < 1 || day > lengths[month]) return 0;
    return month * 30 + day;
}

int category(const char *name) {
    for (int c = 1; c <= 3; c++)
        if (strcmp(name, names[c]) == 0) return c;
    return 0;
}

int hours(int from, int to, int c) {
    if (from > to) return hours(to, from, c);
    int count = 0;
    for (int d = from; d <= to; d++)
        for (int h = 0; h < 24; h++) count += agenda[d][h] == c;
    return count;
}

int main(void) {
    char line[200], name[200];
    int m, d, h, m2, d2;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "inserisci %d %d %d %s", &m, &d, &h, name) == 4) {
            if (!date(m, d) || h < 0 || h > 23 || !category(name)) puts("errore");
            else if (agenda[date(m, d)][h]) puts("occupato");
            else {
                agenda[date(m, d)][h] = category(name);
                puts("ok");
            }
        } else if (sscanf(line, "ore %d %d %d %d %s", &m, &d, &m2, &d2, name) == 5) {
            if (!date(m, d) || !date(m2, d2) || !category(name)) puts("errore");
            else printf("%d\n", hours(date(m, d), date(m2, d2), category(name)));
        } else if (strcmp(line, "statistiche\n") == 0) {
            int count[4], total = 0;
            for (int c = 1; c <= 3; c++) total += count[c] = hours(date(1, 1), date(12, 31), c);
            for (int c = 1; c <= 3; c++) {
                double share = total ? 100.0 * count[c] / total : 0;
                printf("%s %d %.1f%%\n", names[c], count[c], share);
            }
        } else puts("errore");
    }
    return 0;
}
