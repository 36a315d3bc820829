{ Reads the host's orders for the code that is added to a student's file, and reports what each call gave.
  Orders and reports are numbers with a space after each. A semicolon ends a step, and the blocks in use a report. }
unit PgDriver;
{$mode objfpc}{$R-}{$Q-}{$implicitexceptions off}

interface

type
  PgCount = LongInt;

{ Obey carries out one step. Renew comes before each line of orders. }
procedure PgServe(Obey, Renew: Pointer);
function PgNext: Int64;
function PgNextReal: Double;
function PgNextText: ShortString;
procedure PgNextOrdinal(var Target; Size: LongInt);
procedure PgClear(var Target; Size: LongInt);
{ For a type that has no literals: all its bytes are one number. }
procedure PgNextBytes(var Target; Size: LongInt);
procedure PgSay(Number: Int64);
procedure PgSayReal(Number: Double);
procedure PgSayText(const Words: AnsiString);
procedure PgSayBytes(const Source; Size: LongInt);
{ Says how many cells of an array are left without the blank ones at its end, and returns the last one's number. }
function PgSayUsed(const Cells; Size, Count: LongInt): LongInt;

implementation

uses Grader, PgChannel, PgConsole;

var
  Orders, Said: AnsiString;
  At, NextStep: LongInt;
  BeforeStep: Jmp_Buf;

function NextWord: ShortString;
var Start: LongInt;
begin
  Start := At;
  while Orders[At] <> ' ' do Inc(At);
  SetString(Result, @Orders[Start], At - Start);
  Inc(At)
end;

function PgNext: Int64;
var Code: Word;
begin
  Val(NextWord, Result, Code)
end;

function PgNextReal: Double;
var Code: Word;
begin
  Val(NextWord, Result, Code)
end;

function PgNextText: ShortString;
var I: LongInt;
begin
  SetLength(Result, PgNext);
  for I := 1 to Length(Result) do Result[I] := Chr(PgNext)
end;

procedure PgNextOrdinal(var Target; Size: LongInt);
var Number: Int64;
begin
  Number := PgNext;
  Move(Number, Target, Size)
end;

procedure PgClear(var Target; Size: LongInt);
begin
  FillChar(Target, Size, 0)
end;

procedure PgNextBytes(var Target; Size: LongInt);
begin
  FillChar(Target, Size, PgNext)
end;

procedure PgSay(Number: Int64);
var Digits: ShortString;
begin
  Str(Number, Digits);
  Said := Said + Digits + ' '
end;

procedure PgSayReal(Number: Double);
var Digits: ShortString;
begin
  Str(Number, Digits);
  Said := Said + Digits + ' '
end;

procedure PgSayText(const Words: AnsiString);
var I: LongInt; Start: ShortString;
begin
  Start := Words;
  PgSay(Length(Start));
  for I := 1 to Length(Start) do PgSay(Ord(Start[I]))
end;

procedure PgSayBytes(const Source; Size: LongInt);
begin
  if CompareByte(Source, PByte(@Source)[1], Size - 1) = 0 then PgSay(PByte(@Source)^) else PgSay(-1)
end;

function PgSayUsed(const Cells; Size, Count: LongInt): LongInt;
var Used: LongInt;
begin
  Used := Size;
  while (Used > 0) and (PByte(@Cells)[Used - 1] = 0) do Dec(Used);
  Result := (Used + Size div Count - 1) div (Size div Count) - 1;
  PgSay(Result + 1)
end;

{ Halt and every run-time error come here, as the program's exit procedure. }
procedure Forgive;
begin
  ErrorAddr := nil;
  ExitCode := 0;
  ExitProc := @Forgive;
  LongJmp(BeforeStep, 1)
end;

procedure PgServe(Obey, Renew: Pointer);
begin
  repeat
    Tell('Next', []);
    Orders := Ask('.line', []);
    AfterAnswer;
    At := 1;
    if PgNext = 1 then ExitProc := @Forgive;
    TProcedure(Renew)();
    while At <= Length(Orders) do
    begin
      NextStep := At + IndexByte(Orders[At], Length(Orders) - At + 1, Ord(';')) + 1;
      Said := '';
      if SetJmp(BeforeStep) = 0 then
      begin
        TProcedure(Obey)();
        PgSay(BlocksInUse - Ord(Said <> ''));
        SendJoined('Gave', Said)
      end
      else SendJoined('Gave', '!');
      At := NextStep
    end
  until False
end;

end.
