package io.github.idgen.text;

/**
 * Writes base62 quickly. Most of the time would go into copying a buffer to a String, and concatenation is the one way
 * to have the JVM write into the String itself: hence a case for each width.
 */
final class Base62 {

    static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private static final int PAIR = 62 * 62;
    private static final long GROUP = (long) PAIR * PAIR;

    /** The two digits of each number below 62^2, in the two bytes of a char. */
    private static final char[] PAIRS = new char[PAIR];

    static {
        for (int i = 0; i < PAIR; i++) {
            PAIRS[i] = (char) ((DIGITS.charAt(i / 62) << 8) | DIGITS.charAt(i % 62));
        }
    }

    private Base62() {}

    /** Returns the last {@code width} digits of a number that is not negative. */
    static String write(long number, int width) {
        long aboveFour = number / GROUP;
        long aboveEight = number / (GROUP * GROUP);
        int high = fourDigits(aboveEight);
        int middle = fourDigits(aboveFour - aboveEight * GROUP);
        int low = fourDigits(number - aboveFour * GROUP);
        char a = digit(high, 2), b = digit(high, 1), c = digit(high, 0);
        char d = digit(middle, 3), e = digit(middle, 2), f = digit(middle, 1), g = digit(middle, 0);
        char h = digit(low, 3), i = digit(low, 2), j = digit(low, 1), k = digit(low, 0);
        return switch (width) {
            case 1 -> "" + k;
            case 2 -> "" + j + k;
            case 3 -> "" + i + j + k;
            case 4 -> "" + h + i + j + k;
            case 5 -> "" + g + h + i + j + k;
            case 6 -> "" + f + g + h + i + j + k;
            case 7 -> "" + e + f + g + h + i + j + k;
            case 8 -> "" + d + e + f + g + h + i + j + k;
            case 9 -> "" + c + d + e + f + g + h + i + j + k;
            case 10 -> "" + b + c + d + e + f + g + h + i + j + k;
            case 11 -> "" + a + b + c + d + e + f + g + h + i + j + k;
            default -> "0".repeat(width - 11) + write(number, 11);
        };
    }

    /** Returns the digits of a number below 62^4, in the four bytes of an int. */
    private static int fourDigits(long group) {
        int high = (int) group / PAIR;
        return (PAIRS[high] << 16) | PAIRS[(int) group - high * PAIR];
    }

    private static char digit(int fourDigits, int place) {
        return (char) ((fourDigits >> (8 * place)) & 0x7F);
    }
}
