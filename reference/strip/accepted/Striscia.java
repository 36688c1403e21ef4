// The method that the sheet asks for. BigInteger keeps the product exact.
import java.math.BigInteger;

public class Striscia {
    public static boolean verifica(int[][] matrix) {
        if (!hasStrip(matrix)) return false;
        long sum = 0;
        BigInteger product = BigInteger.ONE;
        for (int[] row : matrix) {
            int zero = zeroIn(row);
            for (int j = 0; j < zero; j++) sum += row[j];
            for (int j = zero + 1; j < row.length; j++) {
                product = product.multiply(BigInteger.valueOf(row[j]));
            }
        }
        return product.equals(BigInteger.valueOf(sum));
    }

    private static boolean hasStrip(int[][] matrix) {
        for (int i = 0; i < matrix.length; i++) {
            int zero = zeroIn(matrix[i]);
            if (zero < 1 || zero == matrix[i].length - 1) return false;
            if (i > 0 && Math.abs(zero - zeroIn(matrix[i - 1])) > 1) return false;
        }
        return true;
    }

    /** The column of the row's zero, or -1 if it has none. */
    private static int zeroIn(int[] row) {
        for (int j = 0; j < row.length; j++) {
            if (row[j] == 0) return j;
        }
        return -1;
    }
}
