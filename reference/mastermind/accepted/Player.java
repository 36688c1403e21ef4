// Searches again from 00000 for every guess: slower, and just as right.
import java.util.Scanner;

public class Player {
    static boolean gives(int guess, int code, int strikes, int balls) {
        int[] surplus = new int[10];
        int same = 0, common = 5;
        for (int i = 0; i < 5; i++, guess /= 10, code /= 10) {
            if (guess % 10 == code % 10) same++;
            surplus[guess % 10]++;
            surplus[code % 10]--;
        }
        for (int extra : surplus) common -= Math.max(extra, 0);
        return same == strikes && common - same == balls;
    }

    static int firstCode(int[][] history, int count) {
        for (int code = 0; code < 100000; code++) {
            int i = 0;
            while (i < count && gives(history[i][0], code, history[i][1], history[i][2])) i++;
            if (i == count) return code;
        }
        return -1;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int[][] history = new int[20][];
        for (int count = 0; count < 20; count++) {
            int guess = firstCode(history, count);
            if (guess < 0) return;
            System.out.println(String.format("%05d", guess));
            history[count] = new int[] {guess, input.nextInt(), input.nextInt()};
            if (history[count][1] == 5) return;
        }
    }
}
