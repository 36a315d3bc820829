{ The program's end of its line protocol with the host, which src/languages/native/channel.ts describes. }
unit PgChannel;
{$mode objfpc}{$R-}{$Q-}{$I-}

interface

var
  { The student's file and line, as file * 2^20 + line. }
  Site: LongInt;
  { Called before each message, with its name. }
  BeforeSend: procedure(const Name: ShortString);
  { Called when the host ends the run. }
  BeforeLeaving: procedure;

function Send(const Name: ShortString; const Args: array of AnsiString; Waits: Boolean): AnsiString;
{ Adds an argument to the last message, if that was sent this way and has not left yet. Name is always the same. }
procedure SendJoined(const Name: ShortString; const Arg: AnsiString);
procedure WriteLine(const Line: ShortString);
function ReadLine: AnsiString;
{ Takes the next tab-separated field of Line, which starts at From. }
function NextField(const Line: AnsiString; var From: LongInt): AnsiString;
procedure Leave;

implementation

uses {$IFDEF UNIX} BaseUnix {$ELSE} Windows {$ENDIF};

const
  HexDigits: ShortString = '0123456789ABCDEF';
  { So that a program which only draws still hears when it must stop. }
  MaxUnansweredMessages = 500;

var
  Outgoing, Incoming: array[0..8191] of Char;
  OutgoingLength, IncomingLength, IncomingAt, Unanswered, JoinableEnd: LongInt;

{$IFDEF UNIX}
const Channel = 3;
function Put(const Data; Count: LongInt): LongInt; begin Result := FpWrite(Channel, PChar(@Data), Count) end;
function Get(var Data; Count: LongInt): LongInt; begin Result := FpRead(Channel, PChar(@Data), Count) end;
procedure Leave; begin FpExit(0) end;
{$ELSE}
function Put(const Data; Count: LongInt): LongInt;
begin if not WriteFile(StdErrorHandle, Data, Count, DWord(Result), nil) then Result := -1 end;
function Get(var Data; Count: LongInt): LongInt;
begin if not ReadFile(StdInputHandle, Data, Count, DWord(Result), nil) then Result := -1 end;
procedure Leave; begin ExitProcess(0) end;
{$ENDIF}

procedure FlushChannel;
var Done, Count: LongInt;
begin
  Done := 0;
  while Done < OutgoingLength do
  begin
    Count := Put(Outgoing[Done], OutgoingLength - Done);
    if Count <= 0 then Leave;
    Inc(Done, Count)
  end;
  OutgoingLength := 0;
  JoinableEnd := 0
end;

procedure PutChar(C: Char);
begin
  if OutgoingLength > High(Outgoing) then FlushChannel;
  Outgoing[OutgoingLength] := C;
  Inc(OutgoingLength)
end;

procedure PutField(const Field: AnsiString);
var C: Char;
begin
  PutChar(#9);
  for C in Field do
    if (C < ' ') or (C = '%') then
    begin
      PutChar('%');
      PutChar(HexDigits[Ord(C) div 16 + 1]);
      PutChar(HexDigits[Ord(C) mod 16 + 1])
    end
    else PutChar(C)
end;

procedure WriteLine(const Line: ShortString);
var C: Char;
begin
  for C in Line do PutChar(C);
  PutChar(#10);
  FlushChannel
end;

function ReadLine: AnsiString;
var Start, Count: LongInt; Part: AnsiString;
begin
  Result := '';
  repeat
    if IncomingAt = IncomingLength then
    begin
      IncomingAt := 0;
      IncomingLength := Get(Incoming, SizeOf(Incoming));
      if IncomingLength <= 0 then Leave
    end;
    Start := IncomingAt;
    Count := IndexByte(Incoming[Start], IncomingLength - Start, 10);
    if Count < 0 then IncomingAt := IncomingLength else IncomingAt := Start + Count + 1;
    SetString(Part, @Incoming[Start], IncomingAt - Start - Ord(Count >= 0));
    Result := Result + Part
  until Count >= 0
end;

function NextField(const Line: AnsiString; var From: LongInt): AnsiString;
var Size, Count: LongInt; Field: PChar;
begin
  Size := 0;
  while (From + Size <= Length(Line)) and (Line[From + Size] <> #9) do Inc(Size);
  Result := '';
  SetLength(Result, Size);
  Field := PChar(Result);
  Inc(Size, From);
  Count := 0;
  while From < Size do
  begin
    Field[Count] := Line[From];
    if Line[From] = '%' then
    begin
      Field[Count] := Chr((Pos(Line[From + 1], HexDigits) - 1) * 16 + Pos(Line[From + 2], HexDigits) - 1);
      Inc(From, 2)
    end;
    Inc(Count);
    Inc(From)
  end;
  SetLength(Result, Count);
  Inc(From)
end;

procedure SendJoined(const Name: ShortString; const Arg: AnsiString);
begin
  if Assigned(BeforeSend) then BeforeSend(Name);
  if (OutgoingLength > 0) and (OutgoingLength = JoinableEnd) and (OutgoingLength + Length(Arg) < High(Outgoing)) then
  begin
    Dec(OutgoingLength);
    PutField(Arg);
    PutChar(#10)
  end
  else Send(Name, [Arg], False);
  JoinableEnd := OutgoingLength
end;

function Send(const Name: ShortString; const Args: array of AnsiString; Waits: Boolean): AnsiString;
var Number: ShortString; Reply: AnsiString; I: LongInt; Kind: Char;
begin
  if Assigned(BeforeSend) then BeforeSend(Name);
  Result := '';
  Inc(Unanswered);
  if Waits or (Unanswered > MaxUnansweredMessages) then Kind := '?' else Kind := '!';
  PutChar(Kind);
  Str(Site, Number);
  PutField(Number);
  PutField(Name);
  for I := 0 to High(Args) do PutField(Args[I]);
  PutChar(#10);
  if Kind <> '?' then Exit;

  Unanswered := 0;
  FlushChannel;
  Reply := ReadLine;
  if Copy(Reply, 1, 1) <> '=' then
  begin
    if Assigned(BeforeLeaving) then BeforeLeaving;
    Leave
  end;
  I := 2;
  Result := NextField(Reply, I)
end;

end.
