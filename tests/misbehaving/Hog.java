public class Hog {
    public static void main(String[] args) {
        byte[][] blocks = new byte[args.length > 0 ? 8 : 1024][];
        for (int block = 0; block < blocks.length; block++) blocks[block] = new byte[1 << 20];
        System.out.println("ok");
    }
}
