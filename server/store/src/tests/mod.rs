mod either_database;
