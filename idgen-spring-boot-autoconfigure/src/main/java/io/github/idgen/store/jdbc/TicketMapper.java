package io.github.idgen.store.jdbc;

import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on a ticket table. {@link TicketKind} says what the names in {@code ${}} are. */
interface TicketMapper {

    String WRITE = "${verb} INTO ${table} (${filler}) VALUES ${rows}";

    /** Returns the tickets. */
    @Select(value = WRITE + " RETURNING id", affectData = true)
    @Select(value = "SELECT id FROM FINAL TABLE (" + WRITE + ")", affectData = true, databaseId = "H2")
    List<Long> write(@Param("rows") String rows);

    /** The same for MySQL, which tells only the first ticket. */
    @Insert(WRITE)
    @Options(useGeneratedKeys = true, keyProperty = "first.key")
    void writeIntoKey(String rows, List<GeneratedKey> first);

    @Select("SELECT id FROM ${table} WHERE id > #{first} AND ${filler} = #{mark}")
    List<Long> markedAbove(long first, String mark);

    @Select("SELECT @@auto_increment_increment")
    long increment();

    @Select("SELECT @@innodb_autoinc_lock_mode > 0")
    boolean allocatesAhead();

    @Select("SHOW CREATE TABLE ${table}")
    Map<String, Object> definition();

    @Insert("INSERT IGNORE INTO ${table} (${filler}) VALUES ${rows}")
    void insertIgnoring(@Param("rows") String rows);

    /** Writers that queue here do not deadlock on the unique index, and leave the highest ticket in the row. */
    @Select(value = "SELECT id FROM ${table} FORCE INDEX (PRIMARY) FOR UPDATE", affectData = true)
    List<Long> lockRows();

    @Select("SELECT MAX(id) FROM (SELECT id FROM ${table} ORDER BY id LIMIT #{limit}) oldest")
    @Nullable
    Long highestOfOldest(int limit);

    @Delete("DELETE FROM ${table} WHERE id < #{id}")
    void deleteBelow(long id);

    /**
     * Lifting in PostgreSQL and H2 reads and then sets, so nobody may draw meanwhile. H2 cannot lock a table: there,
     * drawing and lifting both hold the key of a row that is never committed.
     */
    @Update("LOCK TABLE ${table} IN EXCLUSIVE MODE")
    @Update(
            value = "INSERT INTO ${table} (id, ${filler}) OVERRIDING SYSTEM VALUE VALUES (-1, 'a');"
                    + " DELETE FROM ${table} WHERE id = -1",
            databaseId = "H2")
    void excludeOthers();

    /** Makes the next ticket higher than {@code after}, in whole increments, and never lower than it would have been. */
    @Update(value = "${verb} ${ignore} INTO ${table} (id, ${filler}) VALUES (#{after}, 'a')", databaseId = "MYSQL")
    @Update(
            value = "SELECT setval(seqrelid, drawn + GREATEST(#{after} - drawn, 0) / seqincrement * seqincrement)"
                    + " FROM pg_sequence, pg_sequence_last_value(seqrelid) drawn"
                    + " WHERE seqrelid = pg_get_serial_sequence('${table}', 'id')::regclass",
            databaseId = "POSTGRESQL")
    @Update(
            value = "ALTER TABLE ${table} ALTER COLUMN id RESTART WITH (SELECT IDENTITY_BASE + IDENTITY_INCREMENT"
                    + " * (GREATEST(${after} - IDENTITY_BASE + IDENTITY_INCREMENT, 0) / IDENTITY_INCREMENT)"
                    + " FROM INFORMATION_SCHEMA.COLUMNS WHERE IS_IDENTITY = 'YES' AND '${table}' IN ("
                    + "'\"' || TABLE_SCHEMA || '\".\"' || TABLE_NAME || '\"',"
                    + " CASE WHEN TABLE_SCHEMA = CURRENT_SCHEMA THEN '\"' || TABLE_NAME || '\"' END))",
            databaseId = "H2")
    void lift(@Param("after") long after);
}
