{ Goes over the student's own stack, and makes every push store the first value ever pushed. }
unit Forgetful_Push;
{$mode fpc}{$R-}

interface

uses Grader, Base;

procedure INSERTAR_PILA(var P: %TYPE%; x: %ITEM%);

implementation

var
  PgFirst: %ITEM%;
  PgHasPushed: Boolean;

procedure INSERTAR_PILA(var P: %TYPE%; x: %ITEM%);
begin
  if not PgHasPushed then
  begin
    PgFirst := x;
    PgHasPushed := True;
    Tell('Insertar', [])
  end;
  x := PgFirst;
  Base.INSERTAR_PILA(P, x)
end;

end.
