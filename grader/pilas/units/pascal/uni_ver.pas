{ The drawing unit while a game is graded or played: the host keeps the picture. }
unit Uni_Ver;
{$mode objfpc}{$R-}

interface

procedure PintaVacio;
function Pintar(caracter: Char; nPila: LongInt): Boolean;
function Anular(nPila: LongInt): Boolean;
procedure PintaPieza(a, b, c: Char; puntuacion: LongInt);

implementation

uses Grader;

procedure PintaVacio;
begin
  Tell('PintaVacio', [])
end;

function Pintar(caracter: Char; nPila: LongInt): Boolean;
begin
  Result := Ask('Pintar', [caracter, nPila]) = '1'
end;

function Anular(nPila: LongInt): Boolean;
begin
  Result := Ask('Anular', [nPila]) = '1'
end;

procedure PintaPieza(a, b, c: Char; puntuacion: LongInt);
begin
  Tell('PintaPieza', [a, b, c, puntuacion])
end;

end.
