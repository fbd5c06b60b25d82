package io.github.idgen.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The digits of a number system. Each is in ASCII order, so that texts of one length sort as their numbers do. */
enum Alphabet {
    DECIMAL("0123456789") {
        @Override
        String write(long number, int minWidth) {
            String digits = Long.toString(number);
            return digits.length() >= minWidth ? digits : "0".repeat(minWidth - digits.length()) + digits;
        }
    },

    /** Crockford's: it leaves out the letters that are misread, and reads them as the digits that they look like. */
    BASE32("0123456789ABCDEFGHJKMNPQRSTVWXYZ") {
        @Override
        String write(long number, int minWidth) {
            byte[] text = new byte[Math.max(minWidth, widthOf(number))];
            long rest = number;
            for (int i = text.length - 1; i >= 0; i--, rest >>>= 5) {
                text[i] = digit((int) rest & 31);
            }
            return ascii(text, text.length);
        }

        @Override
        int valueOf(char digit) {
            char upper = digit >= 'a' && digit <= 'z' ? Character.toUpperCase(digit) : digit;
            return switch (upper) {
                case 'O' -> 0;
                case 'I', 'L' -> 1;
                default -> super.valueOf(upper);
            };
        }
    },

    BASE62("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") {
        /** Three groups of four digits hold any long. Their divisions are by constants, and do not wait for each other. */
        @Override
        String write(long number, int minWidth) {
            long aboveFour = number / BASE62_GROUP;
            long aboveEight = number / (BASE62_GROUP * BASE62_GROUP);
            byte[] text = new byte[12];
            FOUR_BYTES.set(text, 0, base62Group(aboveEight));
            FOUR_BYTES.set(text, 4, base62Group(aboveFour - aboveEight * BASE62_GROUP));
            FOUR_BYTES.set(text, 8, base62Group(number - aboveFour * BASE62_GROUP));
            return minWidth <= text.length
                    ? ascii(text, Math.max(minWidth, widthOf(number)))
                    : "0".repeat(minWidth - text.length) + ascii(text, text.length);
        }
    };

    private static final int BASE62_PAIR = 62 * 62;
    private static final long BASE62_GROUP = (long) BASE62_PAIR * BASE62_PAIR;
    private static final char[] BASE62_PAIRS = BASE62.pairs();
    private static final VarHandle FOUR_BYTES = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private final String digits;

    @SuppressWarnings("ImmutableEnumChecker") // never written after the constructor
    private final long[] largestByWidth;

    Alphabet(String digits) {
        this.digits = digits;
        this.largestByWidth = largestByWidth(digits.length());
    }

    /** Returns the digits of a number that is not negative, after as many zeros as {@code minWidth} asks for. */
    abstract String write(long number, int minWidth);

    /** Returns the number that digits stand for, as {@link IdPart#read} does. */
    long read(String text) {
        long number = 0;
        for (int i = 0; i < text.length(); i++) {
            int value = valueOf(text.charAt(i));
            if (number > (Long.MAX_VALUE - value) / radix()) {
                throw new IllegalArgumentException("it is above the largest ID");
            }
            number = number * radix() + value;
        }
        return number;
    }

    int valueOf(char digit) {
        int value = digits.indexOf(digit);
        if (value < 0) {
            throw new IllegalArgumentException("it has U+%04X in place of one of %s".formatted((int) digit, digits));
        }
        return value;
    }

    byte digit(int value) {
        return (byte) digits.charAt(value);
    }

    int radix() {
        return digits.length();
    }

    /** Returns the largest long that has at most {@code width} digits. */
    long largest(int width) {
        return largestByWidth[Math.min(width, largestByWidth.length - 1)];
    }

    /** Returns how many digits a number has. */
    int widthOf(long number) {
        int width = largestByWidth.length - 1;
        while (width > 1 && number <= largestByWidth[width - 1]) {
            width--;
        }
        return width;
    }

    /** Returns the last {@code count} bytes as text. */
    @SuppressWarnings("deprecation") // right for ASCII, and small enough to be inlined, unlike the Charset constructor
    static String ascii(byte[] text, int count) {
        return new String(text, 0, text.length - count, count);
    }

    private static int base62Group(long group) {
        int high = (int) group / BASE62_PAIR;
        return (BASE62_PAIRS[high] << 16) | BASE62_PAIRS[(int) group - high * BASE62_PAIR];
    }

    /** Returns the two digits of each number below the radix squared, as the two bytes of a char. */
    private char[] pairs() {
        char[] pairs = new char[radix() * radix()];
        for (int i = 0; i < pairs.length; i++) {
            pairs[i] = (char) ((digit(i / radix()) << 8) | digit(i % radix()));
        }
        return pairs;
    }

    private static long[] largestByWidth(int radix) {
        long[] largest = new long[Long.SIZE];
        int width = 0;
        for (long power = 1; power <= Long.MAX_VALUE / radix; power *= radix) {
            largest[++width] = power * radix - 1;
        }
        largest[++width] = Long.MAX_VALUE;
        return Arrays.copyOf(largest, width + 1);
    }
}
