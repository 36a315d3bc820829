{ The drawing unit while a game is graded or played. The host keeps the picture. This keeps only the heights,
  so that it can answer without waiting for the host. }
unit Uni_Ver;
{$mode objfpc}{$R-}

interface

procedure PintaVacio;
function Pintar(caracter: Char; nPila: LongInt): Boolean;
function Anular(nPila: LongInt): Boolean;
procedure PintaPieza(a, b, c: Char; puntuacion: LongInt);

implementation

uses Grader;

const
  Rows = 15;
  Columns = 8;

var
  Heights: array[1..Columns] of LongInt;

procedure PintaVacio;
begin
  Tell('PintaVacio', []);
  FillChar(Heights, SizeOf(Heights), 0)
end;

function Pintar(caracter: Char; nPila: LongInt): Boolean;
begin
  Tell('Pintar', [caracter, nPila]);
  Result := (nPila >= 1) and (nPila <= Columns) and (Heights[nPila] < Rows);
  if Result then Inc(Heights[nPila])
end;

function Anular(nPila: LongInt): Boolean;
begin
  Tell('Anular', [nPila]);
  Result := (nPila >= 1) and (nPila <= Columns) and (Heights[nPila] > 0);
  if Result then Dec(Heights[nPila])
end;

procedure PintaPieza(a, b, c: Char; puntuacion: LongInt);
begin
  Tell('PintaPieza', [a, b, c, puntuacion])
end;

end.
