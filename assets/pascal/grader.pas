{ How a lab's own units talk to the host. Arguments may be characters, strings, integers or Booleans. }
unit Grader;
{$mode objfpc}{$R-}{$Q-}

interface

procedure Tell(const Name: AnsiString; const Args: array of const);
function Ask(const Name: AnsiString; const Args: array of const): AnsiString;
{ How many blocks of the heap are in use. }
function BlocksInUse: LongInt;

implementation

uses PgChannel, PgHeap;

function AsText(const Arg: TVarRec): AnsiString;
const Truth: array[Boolean] of ShortString = ('false', 'true');
begin
  case Arg.VType of
    vtChar: Result := Arg.VChar;
    vtString: Result := Arg.VString^;
    vtAnsiString: Result := AnsiString(Arg.VAnsiString);
    vtPChar: Result := Arg.VPChar;
    vtInteger: Str(Arg.VInteger, Result);
    vtInt64: Str(Arg.VInt64^, Result);
    vtBoolean: Result := Truth[Arg.VBoolean]
  else
    Result := '?'
  end
end;

function Call(const Name: AnsiString; const Args: array of const; Waits: Boolean): AnsiString;
var Texts: array of AnsiString; I: LongInt;
begin
  SetLength(Texts, Length(Args));
  for I := 0 to High(Args) do Texts[I] := AsText(Args[I]);
  Result := Send(Name, Texts, Waits)
end;

procedure Tell(const Name: AnsiString; const Args: array of const);
begin
  Call(Name, Args, False)
end;

function Ask(const Name: AnsiString; const Args: array of const): AnsiString;
begin
  Result := Call(Name, Args, True)
end;

function BlocksInUse: LongInt;
begin
  Result := LiveBlocks
end;

end.
