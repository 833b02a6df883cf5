from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("sheets.web.urls")),
]

handler500 = "sheets.web.views.errors.server_error"
