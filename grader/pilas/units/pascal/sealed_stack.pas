{ A correct stack that forgives misuse and shows nothing of its representation.
  The kit fills in the student's own declarations of what it holds. }
unit Sealed_Stack;
{$mode fpc}{$R-}

interface

uses Grader, Base;

%DECLARATIONS%

type
  PgValue = %VALUE%;
  { Nodes never change and are never freed, so a copy of a stack is independent of it. }
  %STACK% = record PgTop: LongInt end;
  %ALIASES%

procedure CREAR_PILA(var P: %STACK%);
function VACIA_PILA(P: %STACK%): Boolean;
function CIMA_PILA(P: %STACK%): PgValue;
procedure ELIMINAR_PILA(var P: %STACK%);
procedure INSERTAR_PILA(var P: %STACK%; x: PgValue);

implementation

var
  PgNodes: array of record Value: PgValue; Below: LongInt; IsPopped: Boolean end;
  PgCount: LongInt;
  PgMode: ShortString;
  PgBlank: PgValue;

{ Node 1 is the bottom of every stack. A global variable that was never created holds 0, and reads as empty. }
function PgTopOf(P: %STACK%): LongInt;
begin
  if (P.PgTop < 0) or (P.PgTop > PgCount) then Ask('SinPila', []);
  { With linked nodes, what one copy pops is gone from under the others. }
  if (PgMode = 'shared') and PgNodes[P.PgTop].IsPopped then RunError(216);
  PgTopOf := P.PgTop
end;

procedure CREAR_PILA(var P: %STACK%);
begin
  P.PgTop := 1
end;

function VACIA_PILA(P: %STACK%): Boolean;
begin
  VACIA_PILA := PgTopOf(P) <= 1
end;

function CIMA_PILA(P: %STACK%): PgValue;
begin
  if PgTopOf(P) <= 1 then CIMA_PILA := PgBlank else CIMA_PILA := PgNodes[P.PgTop].Value
end;

procedure ELIMINAR_PILA(var P: %STACK%);
begin
  if PgTopOf(P) <= 1 then Exit;
  PgNodes[P.PgTop].IsPopped := True;
  P.PgTop := PgNodes[P.PgTop].Below
end;

procedure INSERTAR_PILA(var P: %STACK%; x: PgValue);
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
  %BLANK%
end.
