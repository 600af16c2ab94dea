// The first value that a query gives, or else its error.
string First(sqlquery q) { return SqlStep(q) ? SqlGetString(q, 0) : SqlGetError(q); }

string Notes(object o) { return First(SqlPrepareQueryObject(o, "SELECT group_concat(text) FROM notes")); }

void Note(object o, string sText) { SqlStep(SqlPrepareQueryObject(o, "INSERT INTO notes VALUES ('" + sText + "')")); }
