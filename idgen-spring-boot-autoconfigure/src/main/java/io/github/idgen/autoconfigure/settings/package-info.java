/** The {@code idgen.*} properties: their binding, their checks, and the report of what is wrong. */
@NullMarked
package io.github.idgen.autoconfigure.settings;

import org.jspecify.annotations.NullMarked;
