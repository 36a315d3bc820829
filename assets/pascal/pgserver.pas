{ Starts each run. On Unix the process stays, and forks a fresh copy of itself for every request, which costs far
  less than entering the sandbox again. Elsewhere it serves one run and ends. }
unit PgServer;
{$mode objfpc}{$R-}{$Q-}{$I-}

interface

type
  TRequest = record
    Seed, Steps, CpuSeconds: Int64;
    Memory: ShortString;
    Prints: Boolean;
  end;

{ Returns in the process that is to do the run. }
function AwaitRun: TRequest;

implementation

uses {$IFDEF UNIX} BaseUnix, {$ENDIF} {$IFDEF LINUX} Syscall, {$ENDIF} PgChannel;

{$IF DEFINED(LINUX) AND (DEFINED(CPUX86_64) OR DEFINED(CPUAARCH64))}
{ A process limit does not hold for root, so a seccomp filter refuses new processes outright, and sleeping too. }
procedure ForbidProcesses;
type TInstruction = packed record Code: Word; IfTrue, IfFalse: Byte; Operand: DWord end;
const
  {$IFDEF CPUX86_64}
  Architecture = $C000003E;
  Refused: array[0..7] of DWord = (syscall_nr_fork, syscall_nr_vfork, syscall_nr_pause,
  {$ELSE}
  Architecture = $C00000B7;
  Refused: array[0..4] of DWord = (
  {$ENDIF}
    syscall_nr_clone, syscall_nr_execve, syscall_nr_kill, syscall_nr_socket, syscall_nr_nanosleep);
  { From clone3's neighbours on, nothing that the run-time library uses. }
  FirstModernCall = 424;
  Load = $20; JumpIfEqual = $15; JumpIfAtLeast = $35; Return = $06;
  Allow = $7FFF0000; FailWithEPERM = $00050001;
  SetNoNewPrivileges = 38; SetSeccomp = 22; FilterMode = 2;
var
  Code: array[0..31] of TInstruction;
  Filter: record Count: Word; First: Pointer end;
  Call: DWord;

  procedure Add(Operation: Word; Operand: DWord; IfTrue: Byte = 0; IfFalse: Byte = 0);
  begin
    Code[Filter.Count].Code := Operation;
    Code[Filter.Count].Operand := Operand;
    Code[Filter.Count].IfTrue := IfTrue;
    Code[Filter.Count].IfFalse := IfFalse;
    Inc(Filter.Count)
  end;

begin
  Filter.Count := 0;
  Filter.First := @Code;
  Add(Load, 4);
  Add(JumpIfEqual, Architecture, 1, 0);
  Add(Return, FailWithEPERM);
  Add(Load, 0);
  Add(JumpIfAtLeast, FirstModernCall, 0, 1);
  Add(Return, FailWithEPERM);
  for Call in Refused do
  begin
    Add(JumpIfEqual, Call, 0, 1);
    Add(Return, FailWithEPERM)
  end;
  Add(Return, Allow);
  Do_SysCall(syscall_nr_prctl, SetNoNewPrivileges, 1, 0, 0, 0);
  Do_SysCall(syscall_nr_prctl, SetSeccomp, FilterMode, TSysParam(@Filter), 0, 0)
end;
{$ELSE}
procedure ForbidProcesses; begin end;
{$ENDIF}

{$IFDEF UNIX}
function IsChild: Boolean;
var Child: TPid; Status: cint; Signal: ShortString;
begin
  Child := FpFork;
  if Child = 0 then Exit(True);
  if Child < 0 then Leave;
  while (FpWaitPid(Child, @Status, 0) < 0) and (FpGetErrno = ESysEINTR) do;
  Str(Status and 127, Signal);
  { The child may have died in the middle of a line. }
  WriteLine(#10'#' + Signal);
  Result := False
end;

procedure LimitCpu(Seconds: Int64);
var Limit: TRLimit;
begin
  Limit.rlim_cur := Seconds;
  Limit.rlim_max := Seconds + 1;
  FpSetRLimit(RLIMIT_CPU, @Limit)
end;
{$ELSE}
function IsChild: Boolean; begin Result := True end;
procedure LimitCpu(Seconds: Int64); begin end;
{$ENDIF}

function NextNumber(const Line: AnsiString; var From: LongInt): Int64;
var Error: Word;
begin
  Val(NextField(Line, From), Result, Error)
end;

{ Each run has a folder of its own, holding the files that it was declared. }
procedure EnterFolder(const Line: AnsiString; From: LongInt);
var Folder, Content: AnsiString; Data: file;
begin
  Folder := NextField(Line, From);
  MkDir(Folder);
  if IOResult = 0 then ChDir(Folder);
  while From <= Length(Line) do
  begin
    Assign(Data, NextField(Line, From));
    Content := NextField(Line, From);
    Rewrite(Data, 1);
    BlockWrite(Data, PChar(Content)^, Length(Content));
    Close(Data);
    InOutRes := 0
  end
end;

function AwaitRun: TRequest;
var Line: AnsiString; From: LongInt;
begin
  WriteLine('ready');
  repeat
    Line := ReadLine
  until IsChild;
  From := 1;
  Result.Seed := NextNumber(Line, From);
  Result.Steps := NextNumber(Line, From);
  Result.CpuSeconds := NextNumber(Line, From);
  Result.Memory := NextField(Line, From);
  Result.Prints := NextNumber(Line, From) = 1;
  EnterFolder(Line, From);
  LimitCpu(Result.CpuSeconds);
  ForbidProcesses
end;

end.
