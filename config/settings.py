from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from config import environment
from config.environment import env

django_stubs_ext.monkeypatch()

HERE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package.
ASSETS_DIR = HERE / "assets" if (HERE / "assets").is_dir() else HERE.parent
DATA_DIR = environment.data_dir()

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = env.bool("TABLESIDE_DEBUG", default=False)
SIGNUP = environment.one_of("TABLESIDE_SIGNUP", "open", "invite")
PUBLIC_URL = environment.public_url()
LAN_URL = environment.text("TABLESIDE_LAN_URL")  # set by `serve --lan`, for links and QR codes

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
# On a LAN the address is whatever the router handed out. Mail, which would trust the Host header,
# needs a public address.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, *LOOPBACK] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain HTTP

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

INSTALLED_APPS = [
    "rules",
    "sheets",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
    "servestatic",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "sheets.web.static_files.serve_static",
    "sheets.web.compression.GZipMiddleware",
    "sheets.web.middleware.sign_responses",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "sheets.web.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "sheets.web.middleware.RefusalMiddleware",
    "sheets.web.middleware.DeletedAccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "template_partials.templatetags.partials",
                "sheets.web.templatetags.markdown",
                "sheets.web.templatetags.panels",
                "sheets.web.templatetags.printing",
                "sheets.web.templatetags.rows",
                "sheets.web.templatetags.tableside",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "TIMEOUT": 0 if DEBUG else None,  # so that an edit of a template shows at once
        "OPTIONS": {"MAX_ENTRIES": 5_000},
    },
}

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "sheets.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "sheets.web.views.errors.stale_form"

# One name from one address, so that a player's typing never locks out the table on the same Wi-Fi.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "sheets.web.lockout.name_tried"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_VERBOSE = False

# How many an hour, for each account, or for each address where there is no account.
RATE_LIMITS = {"sign-ups": 100, "imports": 200, "PDFs": 600, "password resets": 20}

MAIL_IS_SET_UP = bool(environment.text("EMAIL_URL"))
if MAIL_IS_SET_UP:
    vars().update(environment.parse_url("EMAIL_URL", env.email_url_config))
    EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("TABLESIDE_MAIL_FROM", f"tableside@{ALLOWED_HOSTS[0]}")

USE_I18N = False
TIME_ZONE = "UTC"  # browsers show times in their own zone

# A pasted import is a form field. `sheets.web.oversize` holds whole requests to this size too.
DATA_UPLOAD_MAX_MEMORY_SIZE = 52 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 200  # above the limit for an import, so that its own message is seen

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [
    ASSETS_DIR / "static",
    *((f"games/{path.parent.name}", path) for path in ASSETS_DIR.glob("templates/games/*/static")),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

LOG_LEVEL = environment.one_of("TABLESIDE_LOG_LEVEL", "info", "warning", "debug").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "config.logs.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "sheets": {"level": LOG_LEVEL},
        "uvicorn.access": {"level": "INFO" if LOG_LEVEL == "DEBUG" else "WARNING"},
    },
}
