// Keeps the sum and the product in an int, where they wrap around.
public class IntOverflow {
    static boolean verifica(int[][] matrix) {
        int sum = 0, product = 1, above = -1;
        for (int[] row : matrix) {
            int zero = 0;
            while (zero < row.length && row[zero] != 0) sum += row[zero++];
            if (zero == 0 || zero >= row.length - 1) return false;
            if (above >= 0 && Math.abs(zero - above) > 1) return false;
            above = zero;
            for (int j = zero + 1; j < row.length; j++) product *= row[j];
        }
        return sum == product;
    }
}
