{ A seccomp filter that leaves a run only its memory, its files and the clock. It cannot start, signal or trace a
  process, open a socket or sleep. A limit on processes would not do, since none holds for root. }
unit PgFilter;
{$mode objfpc}{$R-}{$Q-}

interface

procedure FilterSystemCalls;

implementation

{$IF DEFINED(LINUX) AND (DEFINED(CPUX86_64) OR DEFINED(CPUAARCH64))}
uses Syscall;

const
  {$IFDEF CPUX86_64}
  Architecture = $C000003E;
  Allowed = [
    0..6, 8, 16, 21, 72..74, 77, 82, 87, 89,           { read, write, open and the like }
    78..80, 83, 84, 137, 217,                          { folders }
    9..12, 25,                                         { memory }
    13..15,                                            { its own signal handlers }
    39, 96, 97, 201, 228,                              { its id, its limits and the clock }
    60, 231];                                          { exit }
  {$ELSE}
  Architecture = $C00000B7;
  Allowed = [
    25, 29, 32, 35, 38, 46, 48, 56, 57, 62..64, 78..80, 82,
    17, 34, 43, 49, 61,
    214..216, 222, 226,
    134, 135, 139,
    113, 163, 169, 172,
    93, 94];
  {$ENDIF}
  Load = $20; JumpIfEqual = $15; Return = $06;
  CallOffset = 0; ArchitectureOffset = 4; AddressOffset = 8;
  Allow = $7FFF0000; FailWithEPERM = $00050001;
  SetNoNewPrivileges = 38; SetSeccomp = 22; FilterMode = 2;

var
  Code: array[0..127] of packed record Operation: Word; IfTrue, IfFalse: Byte; Operand: DWord end;
  Filter: record Count: Word; First: Pointer end;

procedure Add(Operation: Word; Operand: DWord; IfTrue: Byte = 0; IfFalse: Byte = 0);
begin
  Code[Filter.Count].Operation := Operation;
  Code[Filter.Count].Operand := Operand;
  Code[Filter.Count].IfTrue := IfTrue;
  Code[Filter.Count].IfFalse := IfFalse;
  Inc(Filter.Count)
end;

procedure FilterSystemCalls;
var Call: Byte;
begin
  Filter.First := @Code;
  { Without this, the kernel tries the filter on every call's number beforehand, which takes as long as a short run. }
  Add(Load, AddressOffset);
  Add(Load, ArchitectureOffset);
  Add(JumpIfEqual, Architecture, 1, 0);
  Add(Return, FailWithEPERM);
  Add(Load, CallOffset);
  for Call in Allowed do
  begin
    Add(JumpIfEqual, Call, 0, 1);
    Add(Return, Allow)
  end;
  Add(Return, FailWithEPERM);
  Do_SysCall(syscall_nr_prctl, SetNoNewPrivileges, 1, 0, 0, 0);
  Do_SysCall(syscall_nr_prctl, SetSeccomp, FilterMode, TSysParam(@Filter), 0, 0)
end;
{$ELSE}
procedure FilterSystemCalls; begin end;
{$ENDIF}

end.
