{ The compiler puts this ahead of every program's own units, so a run is confined whatever its source says. }
unit PgStart;

interface

implementation

uses PgHooks;

end.
