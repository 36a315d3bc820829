{ Carries out the host's orders on the student's stack unit, and tells it what the observers gave.
  An order is three characters: the operation, the stack and the value. The kit fills in the student's types.
  Its own strings are short ones, which take nothing from the heap that it measures. }
program Stack_Driver;
{$mode fpc}{$R-}

uses Base, Grader;

var
  { On the heap, so that each holds garbage until CREAR_PILA has run, as a local variable would. }
  PgStacks: array['0'..'7'] of ^%STACK%;
  PgValues: array['0'..'4'] of %VALUE%;
  PgOrders: ShortString;
  PgAt: LongInt;
  PgDigit: Char;

procedure PgSee(const Seen: ShortString);
begin
  Tell('Visto', [Seen + '|'])
end;

function PgDescribe(Top: %VALUE%): ShortString;
var Digit: Char; Shown: ShortString; At: LongInt;
begin
  for Digit := '0' to '4' do
    if %IS_VALUE% then Exit(Digit);
  %SHOW%;
  for At := 1 to Length(Shown) do
    if not (Shown[At] in [' '..'{']) then Shown[At] := '?';
  PgDescribe := '?' + Copy(Shown, 1, 40)
end;

procedure PgObey(Operation: Char; var PgStack: %STACK%; Digit: Char);
var PgValue: %VALUE%; PgBlocks: ShortString;
begin
  case Operation of
    'c': CREAR_PILA(PgStack);
    'i': begin
           PgValue := PgValues[Digit];
           INSERTAR_PILA(PgStack, PgValue)
         end;
    'e': ELIMINAR_PILA(PgStack);
    'v': if VACIA_PILA(PgStack) then PgSee('true') else PgSee('false');
    't': PgSee(PgDescribe(CIMA_PILA(PgStack)));
    'm': begin
           Str(BlocksInUse, PgBlocks);
           PgSee(PgBlocks)
         end
  end
end;

begin
  %VALUES%;
  for PgDigit := '0' to '7' do New(PgStacks[PgDigit]);
  Tell('Listo', []);
  repeat
    Readln(PgOrders);
    for PgAt := 1 to Length(PgOrders) div 3 do
      PgObey(PgOrders[3 * PgAt - 2], PgStacks[PgOrders[3 * PgAt - 1]]^, PgOrders[3 * PgAt])
  until False
end.
