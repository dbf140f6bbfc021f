# Puts Ironwake's programs in %LOCALAPPDATA%\Programs\Ironwake, or in IRONWAKE_INSTALL_DIR.
& {
    $ErrorActionPreference = 'Stop'
    # The release workflow fills this in.
    [string] $release = '@RELEASE@'
    [string] $archive = 'ironwake-windows-x86_64.tar.gz'
    [string] $folder = $env:IRONWAKE_INSTALL_DIR
    if (-not $folder) { $folder = Join-Path $env:LOCALAPPDATA 'Programs\Ironwake' }

    [string] $scratch = Join-Path ([IO.Path]::GetTempPath()) ([IO.Path]::GetRandomFileName())
    New-Item -ItemType Directory $scratch | Out-Null
    try {
        foreach ($file in $archive, 'SHA256SUMS') {
            Invoke-WebRequest -UseBasicParsing "$release/$file" -OutFile (Join-Path $scratch $file)
        }
        [string] $sum = (Get-FileHash (Join-Path $scratch $archive) -Algorithm SHA256).Hash
        if ((Get-Content (Join-Path $scratch 'SHA256SUMS')) -notcontains "$sum  $archive") {
            throw 'The download is damaged, so nothing was installed.'
        }
        tar -xzf (Join-Path $scratch $archive) -C $scratch
        if ($LASTEXITCODE -ne 0) { throw 'The download cannot be unpacked.' }
        New-Item -ItemType Directory -Force $folder | Out-Null
        Copy-Item (Join-Path $scratch 'ironwake/*.exe') $folder
    } finally {
        Remove-Item -Recurse -Force $scratch
    }
    Write-Output "Installed. Run $(Join-Path $folder 'ironwake.exe') to play, or add that folder to your PATH."
}
