{ A correct stack that forgives misuse and shows nothing of its representation.
  The kit fills in the student's own declarations of what it holds. }
unit Sealed_Stack;
{$mode fpc}{$R-}

interface

uses Grader, Base;

%DECLARATIONS%

type
  PgValue = %ITEM%;
  { Nodes never change and are never freed, so a copy of a stack is independent of it. }
  %TYPE% = record PgTop: LongInt end;
  %ALIASES%

procedure CREAR_PILA(var P: %TYPE%);
function VACIA_PILA(P: %TYPE%): Boolean;
function CIMA_PILA(P: %TYPE%): PgValue;
procedure ELIMINAR_PILA(var P: %TYPE%);
procedure INSERTAR_PILA(var P: %TYPE%; x: PgValue);

implementation

var
  PgNodes: array of record Value: PgValue; Below: LongInt; IsPopped: Boolean end;
  PgCount: LongInt;
  PgMode: ShortString;
  PgBlank: PgValue;

{ Node 1 is the bottom of every stack. A global variable that was never created holds 0, and reads as empty. }
function PgTopOf(P: %TYPE%): LongInt;
begin
  if (P.PgTop < 0) or (P.PgTop > PgCount) then Ask('SinPila', []);
  { With linked nodes, what one copy pops is gone from under the others. }
  if (PgMode = 'shared') and PgNodes[P.PgTop].IsPopped then RunError(216);
  PgTopOf := P.PgTop
end;

procedure CREAR_PILA(var P: %TYPE%);
begin
  P.PgTop := 1
end;

function VACIA_PILA(P: %TYPE%): Boolean;
begin
  VACIA_PILA := PgTopOf(P) <= 1
end;

function CIMA_PILA(P: %TYPE%): PgValue;
begin
  if PgTopOf(P) <= 1 then CIMA_PILA := PgBlank else CIMA_PILA := PgNodes[P.PgTop].Value
end;

procedure ELIMINAR_PILA(var P: %TYPE%);
begin
  if PgTopOf(P) <= 1 then Exit;
  PgNodes[P.PgTop].IsPopped := True;
  P.PgTop := PgNodes[P.PgTop].Below
end;

procedure INSERTAR_PILA(var P: %TYPE%; x: PgValue);
var Below: LongInt;
begin
  Below := PgTopOf(P);
  if Below = 0 then Ask('SinPila', ['uncreated']);
  Inc(PgCount);
  if PgCount > High(PgNodes) then SetLength(PgNodes, 2 * PgCount);
  PgNodes[PgCount].Value := x;
  PgNodes[PgCount].Below := Below;
  if PgMode = 'forgetful' then PgNodes[PgCount].Value := PgNodes[2].Value;
  if (PgMode = 'forgetful') and (PgCount = 2) then Tell('Insertar', []);
  P.PgTop := PgCount
end;

begin
  SetLength(PgNodes, 256);
  PgCount := 1;
  PgMode := Ask('Modo', []);
  %IF_TEXT% PgBlank := ' '
end.
