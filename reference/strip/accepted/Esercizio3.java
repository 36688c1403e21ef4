// In a package, under another name, private, not static, and it prints as it goes.
package esame;

class Esercizio3 {
    private boolean controlla(int[][] matrix) {
        double sum = 0, product = 1;
        int above = -1;
        for (int[] row : matrix) {
            int zero = 0;
            while (zero < row.length && row[zero] != 0) sum += row[zero++];
            if (zero == 0 || zero >= row.length - 1) return false;
            if (above >= 0 && Math.abs(zero - above) > 1) return false;
            above = zero;
            for (int j = zero + 1; j < row.length; j++) product *= row[j];
            System.out.println("somma " + sum + ", prodotto " + product);
        }
        return sum == product;
    }
}
