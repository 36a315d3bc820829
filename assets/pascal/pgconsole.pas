{ Turns reads into messages, since a pipe cannot show that a program is waiting. }
unit PgConsole;
{$mode objfpc}{$R-}{$Q-}{$I-}

interface

var
  Prints: Boolean;
  StepsLeft, StepsPerAnswer: Int64;

procedure AttachToHost(var F: Text);
procedure InstallConsole;
function ReadOneKey: Char;
{ For a program that builds a line from keys: gives each character of an answer, and then Enter. }
function ReadTypedKey: Char;
function PollKey: Boolean;
procedure Pause;
procedure FinishLineOrPause;
procedure LetTimePass(Milliseconds: LongInt);

implementation

uses PgChannel;

const
  { One look at the keyboard finds no key. Only a program that keeps looking is waiting for one. }
  PollsBeforeKey = 200;
  StepsPerWrite = 20;

var
  Polls: LongInt;
  TypedKeys: ShortString;

function Ask(const Name: ShortString): AnsiString;
begin
  Polls := 0;
  TypedKeys := '';
  Result := Send(Name, [], True);
  if Name <> '.pause' then StepsLeft := StepsPerAnswer
end;

procedure Pause;
begin
  Ask('.pause')
end;

{ A wait on KeyPressed is a pause, unless the program goes on to read the key.
  Once it draws, it has also taken all that it wants of a typed line. }
procedure SettleWait(const Name: ShortString);
begin
  if Name[1] <> '.' then TypedKeys := '';
  if Polls >= PollsBeforeKey then Pause
end;

{ Ends each line as DOS does: after a bare LF, Readln of a Char would swallow the next line too. }
procedure FillInput(var F: TextRec);
var Line: AnsiString;
begin
  Line := Copy(Ask('.line'), 1, F.BufSize - 2) + #13#10;
  Move(Line[1], F.BufPtr^, Length(Line));
  F.BufPos := 0;
  F.BufEnd := Length(Line)
end;

procedure DrainOutput(var F: TextRec);
var Printed: AnsiString;
begin
  Dec(StepsLeft, StepsPerWrite);
  if Prints and (F.BufPos > 0) then
  begin
    SetString(Printed, PChar(F.BufPtr), F.BufPos);
    Send('.print', [Printed], False)
  end;
  F.BufPos := 0
end;

procedure DoNothing(var F: TextRec);
begin
end;

procedure Open(var F: TextRec);
begin
  F.CloseFunc := @DoNothing;
  F.InOutFunc := @FillInput;
  F.FlushFunc := nil;
  if F.Mode = fmInput then Exit;
  F.Mode := fmOutput;
  F.InOutFunc := @DrainOutput;
  F.FlushFunc := @DrainOutput
end;

procedure AttachToHost(var F: Text);
begin
  Assign(F, '');
  TextRec(F).OpenFunc := @Open
end;

procedure InstallConsole;
begin
  AttachToHost(Input);
  Reset(Input);
  AttachToHost(Output);
  Rewrite(Output);
  AttachToHost(StdErr);
  Rewrite(StdErr);
  AttachToHost(ErrOutput);
  Rewrite(ErrOutput);
  BeforeSend := @SettleWait
end;

function ReadOneKey: Char;
begin
  Result := (Ask('.key') + #13)[1]
end;

function ReadTypedKey: Char;
const TypedAt: LongInt = 0;
begin
  if (TypedKeys = '') or (TypedAt <> Site) then TypedKeys := Copy(Ask('.line'), 1, 254) + #13;
  TypedAt := Site;
  Result := TypedKeys[1];
  Delete(TypedKeys, 1, 1)
end;

function PollKey: Boolean;
begin
  if Polls < PollsBeforeKey then Inc(Polls);
  Result := Polls = PollsBeforeKey
end;

procedure FinishLineOrPause;
begin
  if TextRec(Input).BufPos < TextRec(Input).BufEnd then Readln else Pause
end;

procedure LetTimePass(Milliseconds: LongInt);
var Number: ShortString;
begin
  Str(Milliseconds, Number);
  { A polling loop's delays would hold up the prompt that its wait leads to. }
  if Prints and (Polls = 0) then Send('.delay', [Number], False)
end;

end.
