int gcd(int a, int b) {
    int best = 1;
    for (int i = 1; i <= a; i++)
        if (a % i == 0 && b % i == 0) best = i;
    return best;
}
