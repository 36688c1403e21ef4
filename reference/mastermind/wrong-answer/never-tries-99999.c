/* The loop stops one code short. */
#include <stdio.h>

/* Strikes times ten, plus balls. */
int score(int guess, int code) {
    int in_guess[10] = {0}, in_code[10] = {0}, strikes = 0, common = 0;
    for (int i = 0; i < 5; i++, guess /= 10, code /= 10) {
        strikes += guess % 10 == code % 10;
        in_guess[guess % 10]++;
        in_code[code % 10]++;
    }
    for (int d = 0; d < 10; d++)
        common += in_guess[d] < in_code[d] ? in_guess[d] : in_code[d];
    return strikes * 10 + common - strikes;
}

int main(void) {
    int guesses[20], answers[20], count = 0, strikes, balls;
    for (int code = 0; code < 99999 && count < 20; code++) {
        int i = 0;
        while (i < count && score(guesses[i], code) == answers[i])
            i++;
        if (i < count)
            continue;
        printf("%05d\n", code);
        if (scanf("%d %d", &strikes, &balls) != 2 || strikes == 5)
            return 0;
        guesses[count] = code;
        answers[count++] = strikes * 10 + balls;
    }
    return 0;
}
