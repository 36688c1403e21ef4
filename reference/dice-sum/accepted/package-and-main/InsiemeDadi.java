/* Right. It is in a package, has a main of its own and prints every throw. */
package giochi.dadi;

import java.util.Scanner;

class InsiemeDadi {
    private int n, k;

    private InsiemeDadi(int n, int k) {
        this.n = n;
        this.k = k;
    }

    public static InsiemeDadi leggi(Scanner input) {
        return new InsiemeDadi(input.nextInt(), input.nextInt());
    }

    public int gioca() {
        int lanci = 0, somma;
        do {
            somma = 0;
            for (int i = 0; i < n; i++) somma += (int) (Math.random() * k) + 1;
            lanci++;
            System.out.println("Lancio " + lanci + ": somma " + somma);
        } while (somma < n * k / 2.0);
        return lanci;
    }

    public static void main(String[] args) {
        System.out.println("Lanci: " + leggi(new Scanner(System.in)).gioca());
    }
}
