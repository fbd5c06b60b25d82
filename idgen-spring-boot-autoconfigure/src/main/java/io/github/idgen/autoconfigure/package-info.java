/** Turns settings into generators and beans. */
@NullMarked
package io.github.idgen.autoconfigure;

import org.jspecify.annotations.NullMarked;
