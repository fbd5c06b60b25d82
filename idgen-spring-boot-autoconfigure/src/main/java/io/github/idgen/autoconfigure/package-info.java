/** Builds the generators from the settings, and makes them beans. */
@NullMarked
package io.github.idgen.autoconfigure;

import org.jspecify.annotations.NullMarked;
