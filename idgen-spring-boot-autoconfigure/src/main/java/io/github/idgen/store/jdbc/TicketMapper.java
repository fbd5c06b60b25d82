package io.github.idgen.store.jdbc;

import java.util.List;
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

    /** Writers that queue here do not deadlock on the unique index, and leave the highest ticket in the row. */
    @Select(value = "SELECT id FROM ${table} FORCE INDEX (PRIMARY) FOR UPDATE", affectData = true)
    List<Long> lockRows();

    @Select("SELECT MAX(id) FROM (SELECT id FROM ${table} ORDER BY id LIMIT #{limit}) oldest")
    @Nullable
    Long highestOfOldest(int limit);

    @Delete("DELETE FROM ${table} WHERE id < #{id}")
    void deleteBelow(long id);

    /** PostgreSQL's setval can lower a sequence, so nobody may draw from it meanwhile. */
    @Update("LOCK TABLE ${table} IN EXCLUSIVE MODE")
    void lockTable();

    /** Makes the next ticket higher than {@code after}, in whole increments, and never lower than it would have been. */
    @Update(value = "${verb} ${ignore} INTO ${table} (id, ${filler}) VALUES (#{after}, 'a')", databaseId = "MYSQL")
    @Update(
            value = "SELECT setval(seqrelid, drawn + GREATEST(#{after} - drawn, 0) / seqincrement * seqincrement)"
                    + " FROM pg_sequence, nextval(pg_get_serial_sequence('${table}', 'id')) drawn"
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
