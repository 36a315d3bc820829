{ The first unit of every source file. It holds what the patched copy calls, and what Turbo Pascal had and
  Free Pascal lacks. A student's own declarations hide any of it. }
unit PgHooks;
{$mode objfpc}{$R-}{$Q-}{$I-}

interface

type
  Registers = record
    case Boolean of
      False: (AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word);
      True: (AL, AH, BL, BH, CL, CH, DL, DH: Byte)
  end;

var
  { Hides the real seed, so that nothing taken from the clock can change a run. }
  RandSeed: LongInt;
  HeapError: Pointer;

procedure Randomize;
function MemAvail: LongInt;
function MaxAvail: LongInt;
{ There is no DOS to call, and these do nothing. }
procedure Intr(Number: Byte; var State: Registers);
procedure MsDos(var State: Registers);

{ A statement begins. }
procedure PgAt(Where: LongInt);
function PgWhere: LongInt;
{ A loop begins or ends, and a loop makes a pass. }
procedure PgLoop(Where: LongInt);
procedure PgPass(Where: LongInt);
procedure PgPauseKey;
procedure PgPauseLine;
function PgKeyAwaited: Boolean;
function PgTypedKey: Char;
procedure PgSleep(Milliseconds: LongInt);
{ A clock that the seed sets and each look moves on, so that a wait on it ends at once. }
procedure PgGetTime(var Hour, Minute, Second, Hundredth: Word);

implementation

uses {$IFDEF UNIX} BaseUnix, {$ENDIF} PgChannel, PgConsole, PgHeap, PgServer;

const
  StackLimit = 6 * 1024 * 1024;

var
  Loops: array[0..4092] of record Where: LongInt; Passes: Int64 end;
  DeepestStack: PtrUInt;
  HasRandomized: Boolean;
  Hundredths: Int64;

procedure EndRun(const Reason: ShortString);
begin
  Send('.end', [Reason], True);
  Leave
end;

{ An endless loop is the one that has made the most passes since it began. }
procedure EndAtBusiestLoop(const Reason: ShortString);
var I: LongInt; Most: Int64;
begin
  Most := 0;
  for I := 0 to High(Loops) do
    if Loops[I].Passes > Most then
    begin
      Most := Loops[I].Passes;
      Site := Loops[I].Where
    end;
  EndRun(Reason)
end;

procedure PgAt(Where: LongInt);
begin
  Site := Where;
  Dec(StepsLeft);
  if StepsLeft < 0 then EndAtBusiestLoop('runaway');
  if PtrUInt(@Where) < DeepestStack then EndRun('202')
end;

function PgWhere: LongInt;
begin
  Result := Site
end;

procedure PgLoop(Where: LongInt);
begin
  Loops[DWord(Where) mod Length(Loops)].Where := Where;
  Loops[DWord(Where) mod Length(Loops)].Passes := 0
end;

procedure PgPass(Where: LongInt);
begin
  Inc(Loops[DWord(Where) mod Length(Loops)].Passes);
  PgAt(Where)
end;

procedure PgPauseKey; begin Pause end;
procedure PgPauseLine; begin FinishLineOrPause end;
function PgKeyAwaited: Boolean; begin Pause; Result := True end;
function PgTypedKey: Char; begin Result := ReadTypedKey end;
procedure PgSleep(Milliseconds: LongInt); begin LetTimePass(Milliseconds) end;
function MemAvail: LongInt; begin Result := HeapLimit - LiveBytes end;
function MaxAvail: LongInt; begin Result := MemAvail end;
procedure Intr(Number: Byte; var State: Registers); begin end;
procedure MsDos(var State: Registers); begin end;

procedure PgGetTime(var Hour, Minute, Second, Hundredth: Word);
begin
  Inc(Hundredths);
  Hour := Hundredths div 360000 mod 24;
  Minute := Hundredths div 6000 mod 60;
  Second := Hundredths div 100 mod 60;
  Hundredth := Hundredths mod 100
end;

procedure Randomize;
begin
  if not HasRandomized then Send('.randomize', [], False);
  HasRandomized := True
end;

{ With SysUtils a run-time error is an exception, known by its class. }
procedure ReportEnding;
var Code: ShortString;
begin
  Str(ExitCode, Code);
  if (ExitCode = 217) and (RaiseList <> nil) then Code := RaiseList^.FObject.ClassName
  else if ErrorAddr = nil then Code := '';
  InOutRes := 0;
  if (Code = '203') or (Code = 'EOutOfMemory') then EndAtBusiestLoop('203') else EndRun(Code)
end;

{$IFDEF UNIX}
{ The next statement ends the run and names its line. If none comes, the next signal ends it. }
procedure OnCpuLimit(Signal: LongInt); cdecl;
begin
  FpSignal(Signal, SignalHandler(SIG_DFL));
  StepsLeft := 0;
  StepsPerAnswer := 0
end;
{$ENDIF}

procedure BeginRun;
var Request: TRequest;
begin
  Request := AwaitRun;
  System.RandSeed := Request.Seed;
  Hundredths := DWord(Request.Seed) mod (12 * 360000);
  StepsPerAnswer := Request.Steps;
  StepsLeft := StepsPerAnswer;
  Prints := Request.Prints;
  DeepestStack := PtrUInt(@Request) - StackLimit;
  {$IFDEF UNIX} FpSignal(SIGXCPU, @OnCpuLimit); FpSignal(SIGPROF, @OnCpuLimit); {$ENDIF}
  InstallConsole;
  InstallHeap(Request.Memory);
  ExitProc := @ReportEnding
end;

begin
  BeginRun
end.
